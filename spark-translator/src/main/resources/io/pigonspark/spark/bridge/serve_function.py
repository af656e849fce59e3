"""Calls one streaming_python function for each request on standard input.

The arguments are the function's file and its name. Each request and each reply is a line with a length, and then that
many bytes in the encoding of Pig's own controller. A negative length marks the text of an error.
"""

import importlib
import os
import sys
import traceback

path, name = sys.argv[1:]
encoding = importlib.import_module("controller")
requests = os.fdopen(os.dup(0), "rb")
replies = os.fdopen(os.dup(1), "wb")

# What the function reads or prints must not get into the requests and replies.
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
sys.path[1:1] = [os.path.dirname(path), "."]

function = None
for length in iter(requests.readline, b""):
    try:
        arguments = encoding.deserialize_input(requests.read(int(length)))
        if function is None:
            function = getattr(importlib.import_module(os.path.splitext(os.path.basename(path))[0]), name)
        reply = encoding.serialize_output(function(*arguments))
        replies.write(b"%d\n%s" % (len(reply), reply))
    except (Exception, SystemExit) as error:
        frames = [frame for frame in traceback.extract_tb(sys.exc_info()[2]) if frame[0] == path]
        places = [", in " + frame[2] + " (" + os.path.basename(path) + ":" + str(frame[1]) + ")" for frame in frames]
        reply = (type(error).__name__ + ": " + " ".join(str(error).split()) + "".join(places[-1:])).encode("utf-8")
        replies.write(b"%d\n%s" % (-len(reply), reply))
    replies.flush()
