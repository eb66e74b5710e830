"""What a task or an operator does about calls that were made earlier."""
