"""Runs the script that is named first on a thread with a large stack: Windows gives Python itself 2 MB."""

import builtins
import os
import sys
import threading
import types

# The most that Python accepts on Windows.
_STACK_BYTES = (256 << 20) - (64 << 10)
_OWN_FRAMES = 4
_exits: "list[SystemExit]" = []
_set_stack_size = threading.stack_size
_signals = __import__("_signal")


def _set_stack_size_within_reach(size: int = 0) -> int:
    return _set_stack_size(min(size, _STACK_BYTES))


def _keep_handler(number: int, _handler: object) -> object:
    """Only the first thread may set one, and a judged program gets no signals."""
    return _signals.getsignal(number)


def _run(path: str) -> None:
    # As the true main module, it has its files closed at the end in the usual order.
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=builtins)
    try:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec", dont_inherit=True)
        exec(code, vars(main))
    except SystemExit as request:
        _exits.append(request.with_traceback(None))
    except BaseException as error:
        theirs = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(theirs), theirs)
        _exits.append(SystemExit(1))


del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
_set_stack_size(_STACK_BYTES)
vars(threading)["stack_size"] = _set_stack_size_within_reach
vars(_signals)["signal"] = _keep_handler
_thread = threading.Thread(target=_run, args=(sys.argv[0],), name="MainThread")
_thread.start()
_thread.join()
if _exits:
    raise _exits.pop()
