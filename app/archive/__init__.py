"""What lasts: finished matches, and the webhook that tells of them. Start at `service`.

SQLAlchemy and Alembic are slow to import, so only `database` loads them, on a thread and when they are first needed.
"""
