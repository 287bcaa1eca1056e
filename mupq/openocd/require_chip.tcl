# Stops OpenOCD, before it writes anything, unless the chip is one of `identities`. An identity is
# the device number of DBGMCU_IDCODE and the part number of CPUID, as in 413:C24.
source [find mem_helper.tcl]

proc require_chip {identities} {
    init
    set device [expr {[mrw 0xE0042000] & 0xFFF}]
    set part [expr {[mrw 0xE000ED00] >> 4 & 0xFFF}]
    set found [format "%03X:%03X" $device $part]
    if {[lsearch -exact $identities $found] < 0} {
        error "wrong chip $found"
    }
}
