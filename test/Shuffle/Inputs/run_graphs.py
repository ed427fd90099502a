"""Executes random graphs of steps, to test the register allocator.

usage: run_graphs.py RECORDS SHUFFLE-CASES COUNT CPU...
"""
import sys

from support import run
from support.machines import execute, read_cases, read_cpus

records, program, count, *names = sys.argv[1:]
cpus = {cpu.name: cpu for cpu in read_cpus(records)}
for cpu in map(cpus.get, names):
    assembly = run(program, cpu, count)
    cases = read_cases(assembly)
    print(f"{cpu.name}: {len(cases)} graphs are right on {execute(cpu, assembly, cases)}")
