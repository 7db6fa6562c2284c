"""What runs in the child process, beside the user's code. It uses the standard library alone."""
