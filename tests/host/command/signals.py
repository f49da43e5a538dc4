"""Usage: signals.py XSMM. Unlike a shell, Python tells death by a signal from an exit status."""
import os
import pty
import signal
import subprocess
import sys

RUN = [sys.argv[1], "run"]

# Prints each signal that it gets, and exits with status 3 after SIGTERM.
LISTENER = [sys.executable, "-uc", """
import signal, sys
signal.pthread_sigmask(signal.SIG_SETMASK, signal.valid_signals())
print("ready")
while (number := signal.sigwait(signal.valid_signals())) != signal.SIGTERM:
    print(int(number))
sys.exit(3)
"""]


def start_listener():
    process = subprocess.Popen(RUN + LISTENER, stdout=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "ready\n"
    return process


def signals_are_relayed():
    process = start_listener()
    for number in signal.SIGHUP, signal.SIGINT, signal.SIGUSR1, signal.SIGRTMIN:
        process.send_signal(number)
        assert int(process.stdout.readline()) == number
    process.terminate()
    assert process.wait() == 3


def sigkill_leaves_no_orphan():
    process = start_listener()
    process.kill()
    assert process.stdout.read() == ""


def a_signal_to_the_group_arrives_once(send):
    pid, terminal = pty.fork()
    if pid == 0:
        os.execv(RUN[0], RUN + LISTENER)
    lines = os.fdopen(terminal)
    assert lines.readline() == "ready\n"
    # Stopped, xsmm cannot relay until the program has had the signal by itself.
    os.kill(pid, signal.SIGSTOP)
    os.waitpid(pid, os.WUNTRACED)
    send(pid, terminal)
    assert lines.readline().endswith(f"{signal.SIGINT:d}\n")
    os.kill(pid, signal.SIGCONT)
    assert int(lines.readline()) == signal.SIGCONT
    os.kill(pid, signal.SIGTERM)
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 3


def death_is_passed_on():
    for number in signal.SIGSEGV, signal.SIGPIPE, signal.SIGKILL:
        result = subprocess.run(RUN + ["sh", "-c", f"kill -{number:d} $$"], capture_output=True)
        assert result.returncode == -number
        assert f"ended by signal {number:d}".encode() in result.stderr


def dispositions_are_inherited():
    def change_some():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])

    show = ["grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status"]
    plain = subprocess.check_output(show, preexec_fn=change_some)
    assert subprocess.check_output(RUN + show, preexec_fn=change_some) == plain


signals_are_relayed()
sigkill_leaves_no_orphan()
a_signal_to_the_group_arrives_once(lambda pid, terminal: os.write(terminal, b"\x03"))
a_signal_to_the_group_arrives_once(lambda pid, terminal: os.killpg(pid, signal.SIGINT))
death_is_passed_on()
dispositions_are_inherited()
