"""The release of mazecheck. Reports carry it, and stored grades are redone when it changes."""

VERSION = "2.0.0"
