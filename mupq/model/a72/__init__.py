"""The model of the Cortex-A72: Unicorn runs the code, and a pipeline prices what it executed."""
