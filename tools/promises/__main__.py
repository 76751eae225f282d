"""`make promises`."""

from tools.promises import promise, promised, surface

now = surface()
for entry in sorted(promise(now)):
    print("promised:", entry)
if broken := promised() - now:
    raise SystemExit("These were promised and are gone. Bring them back:\n" + "\n".join(sorted(broken)))
