"""The pure steps from one `Room` to the next. None of them waits, or reads a clock or a store."""
