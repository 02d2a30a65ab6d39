"""The entry point. It holds interrupts back until the command is loaded and can handle them."""

import signal


def main() -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
    from judge._cli import main as command

    command.main()


if __name__ == "__main__":
    main()
