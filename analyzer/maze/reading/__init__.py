"""From files to plain data. Whatever cannot be read raises InputError."""
