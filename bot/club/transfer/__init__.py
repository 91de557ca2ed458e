"""Lists and files that come in, and exports that go out."""
