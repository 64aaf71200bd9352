"""Records where and when TaskSchedulerImpl launches tasks."""
