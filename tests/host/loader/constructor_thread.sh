# shellcheck shell=bash
# A plugin's constructor waits for a thread that multiplies, while dlopen holds the loader's lock.
plugin plugin.so "$SELF.c" "$MOCK_ONE"
passes preloaded "$PLUGIN_HOST" global="$MOCK_ONE" local=./plugin.so
passes preloaded "$PLUGIN_HOST" local=./plugin.so
ok "no deadlock on the loader's lock"
