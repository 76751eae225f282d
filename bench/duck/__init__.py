"""The Duck's training, and the measurements of its play and speed."""
