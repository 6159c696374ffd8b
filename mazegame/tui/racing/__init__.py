"""The screens of the races, and choosing one."""
