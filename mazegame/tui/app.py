"""The application: the shell, with the menu that leads to every screen."""

from mazegame.tui.shell import Shell
lazy from mazegame.tui.menu.screen import MenuScreen


class MazeApp(Shell):
    CSS_PATH = "app.tcss"

    def open_menu(self) -> None:
        self.push_screen(MenuScreen())
