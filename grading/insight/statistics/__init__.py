"""The statistics of class insight. Nothing here touches the database, and only workers import it."""
