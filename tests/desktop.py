"""A display of its own for a test of the window: Xvfb, with xdotool for the keys."""
import ctypes
import os
import shutil
import struct
import subprocess
import time

from harness import PATIENCE, TYPEIN, Skip


def need_library(function):
    """Skips the test if typein was built without the library that has this function."""
    with open(TYPEIN[-1], 'rb') as program:
        if function not in program.read():
            raise Skip(f'built without {function.decode()}')


class Desktop:
    def __init__(self, folder):
        need_library(b'SDL_CreateWindow')
        if not shutil.which('Xvfb') or not shutil.which('xdotool'):
            raise Skip('needs xvfb and xdotool')
        self.memory = folder / 'Xvfb_screen0'
        reader, writer = os.pipe()
        self.server = subprocess.Popen(['Xvfb', '-displayfd', str(writer), '-screen', '0', '800x600x24', '-noreset',
                                        '-nolisten', 'tcp', '-fbdir', folder], pass_fds=[writer],
                                       stderr=subprocess.DEVNULL)
        os.close(writer)
        with open(reader) as number:
            self.name = ':' + number.readline().strip()
        self.variables = {'DISPLAY': self.name, 'SDL_RENDER_DRIVER': 'software', 'SDL_FRAMEBUFFER_ACCELERATION': '0'}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.wait()

    def do(self, *words):
        return subprocess.run(['xdotool', *map(str, words)], env={**os.environ, 'DISPLAY': self.name}, text=True,
                              capture_output=True, timeout=PATIENCE).stdout.strip()

    def find(self, title='typein'):
        return self.do('search', '--onlyvisible', '--name', title)

    @staticmethod
    def wait_until(condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f'waited in vain for {what}'
            time.sleep(0.02)
        return found

    def take_window(self):
        """Waits for the window, which is 640 by 480 here, and puts it in the corner with the focus."""
        self.window = self.wait_until(self.find, 'a window')
        self.do('windowmove', self.window, 0, 0, 'windowfocus', '--sync', self.window, 'mousemove', 790, 590)

    def colour(self, x, y):
        with open(self.memory, 'rb') as dump:
            header = struct.unpack('>25I', dump.read(100))
            dump.seek(header[0] + 12 * header[19] + y * header[12] + 4 * x)
            return dump.read(3)[::-1].hex()

    def wait_for_colour(self, x, y, colour):
        self.wait_until(lambda: self.colour(x, y) == colour, f'{colour} at {x},{y}')

    def close_window(self):
        """Sends what a window manager does for a click on the close button."""
        xlib, word = ctypes.CDLL('libX11.so.6'), ctypes.c_ulong
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.name.encode()))
        protocols, delete = (xlib.XInternAtom(display, name, 0) for name in (b'WM_PROTOCOLS', b'WM_DELETE_WINDOW'))
        client_message = struct.pack('iLiPLLil', 33, 0, 1, 0, int(self.window), protocols, 32, delete)
        xlib.XSendEvent(display, word(int(self.window)), 0, word(0), client_message.ljust(192, b'\0'))
        xlib.XCloseDisplay(display)
