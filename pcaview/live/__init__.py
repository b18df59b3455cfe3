"""The running state: one Workspace, and the threads that work for it."""
