"""What each core is: its options, frames, reference arithmetic and SystemVerilog."""
