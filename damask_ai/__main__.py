"""The `damask-ai` command. Each worker process imports this again, so the commands are imported only when it runs."""


def main() -> None:
    from damask_ai.cli.main import main as run_command

    run_command()


if __name__ == "__main__":
    main()
