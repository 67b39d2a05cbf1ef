"""What one run of a program may use."""

MOST_PROCESSES = 200
MOST_MEMORY = 2 * 2**30  # bytes, for all of its processes together
MOST_FILE_BYTES = 64 * 2**20
MOST_WRITTEN_BYTES, MOST_WRITTEN_FILES = 256 * 2**20, 10_000
