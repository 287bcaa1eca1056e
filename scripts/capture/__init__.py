"""Power traces from a ChipWhisperer: the parts that know no scheme."""
