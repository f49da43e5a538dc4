# shellcheck shell=bash
# A negative level reports like level 4, and writes each kernel's machine code to a .mxm file.
workload VERBOSE=-1 JIT_AFTER=0 AUTOTUNE=0 -- dNN:8,8,8,100 dNT:8,8,8,2 sNN:8,8,8,2 zCN:3,4,5,2 \
    dNN:65,65,65,1
reports 'Command: .*'
reports 'dgemm\(trans=nn mnk=8,8,8 .*'
omits 'sgemm\(.*'

dumps=(*.mxm)
[ ${#dumps[@]} = 4 ] || fail "four kernels left these files: ${dumps[*]}"
for dump in "${dumps[@]}"; do
    objdump -D -b binary -m i386:x86-64 "$dump" >listing
    grep -q vfmadd listing || fail "$dump multiplies nothing"
    grep -qw 'retq\?' listing || fail "$dump does not return"
done
ok "a file for each kernel"
