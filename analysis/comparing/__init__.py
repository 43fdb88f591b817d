"""Several runs side by side: the conditions of a sweep, and the children of a cohort."""
