"""What every layer needs: errors, progress, threads, the child process and number formatting."""
