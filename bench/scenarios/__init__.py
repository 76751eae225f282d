"""What `python -m bench` can measure."""
