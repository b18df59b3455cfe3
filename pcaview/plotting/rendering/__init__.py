"""What is kept from one frame to the next, and how a frame is recorded for a file."""
