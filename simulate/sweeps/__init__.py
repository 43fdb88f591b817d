"""Many runs from one request: which they are, where they run, and how they are finished."""
