"""Results for programs and for people."""
