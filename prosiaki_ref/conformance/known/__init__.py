"""The known-failures file: reading it in any format, and writing it again without losing what a user wrote."""
