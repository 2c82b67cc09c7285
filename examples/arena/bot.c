// An entrant that plays the first legal action of any game:
// cc -o bot examples/arena/bot.c && damask-ai match program:command=./bot random
#include <stdio.h>
#include <string.h>

int main(void) {
    char *line = NULL, action[256];
    for (size_t size = 0; getline(&line, &size, stdin) > 0; fflush(stdout)) {
        const char *actions = strstr(line, "\"actions\": [{\"text\": ");
        if (!actions || sscanf(actions, "\"actions\": [{\"text\": \"%255[^\"]", action) != 1) return 1;
        puts(action);
    }
}
