"""The RQ workers and the jobs that they run."""
