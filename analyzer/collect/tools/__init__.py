"""What make, git, the linters and the installers say of a project."""
