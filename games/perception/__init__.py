"""What one player may know. Views and bots are given nothing else."""
