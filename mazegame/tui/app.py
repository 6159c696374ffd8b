"""The application: the shell, with the menu that leads to every screen."""

from mazegame.tui.shell import Shell


class MazeApp(Shell):
    CSS_PATH = "app.tcss"

    def open_menu(self) -> None:
        from mazegame.tui.menu.screen import MenuScreen  # the first frame need not wait for it

        self.push_screen(MenuScreen())
