"""The release of mazecheck. Reports carry it, and stored grades are redone when it changes."""

VERSION = "3.0.0"
