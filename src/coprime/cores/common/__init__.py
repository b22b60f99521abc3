"""What every core shares: the spec base class, frames, number syntax and the common RTL."""
