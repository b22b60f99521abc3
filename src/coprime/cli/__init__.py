"""The command line: options, reading operands and printing. No arithmetic."""
