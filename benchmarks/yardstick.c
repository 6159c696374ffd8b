/* Q-learning with nothing else: no history, no checks, and the first of tied actions.
   It chooses without branches, which is faster than a loop over the actions. */
#include <stdint.h>

static double larger(double a, double b) { return b > a ? b : a; }

void train(const uint32_t *next_state, const double *reward, const uint8_t *done, uint32_t start,
           double *q, int64_t steps, double alpha, double gamma, double epsilon) {
    uint64_t random = 88172645463325252u;
    uint32_t state = start, explores = epsilon * 4294967296.0;
    while (steps--) {
        random ^= random << 13, random ^= random >> 7, random ^= random << 17;
        double *here = q + 4 * state;
        int vertical = here[1] > here[0], horizontal = 2 + (here[3] > here[2]);
        int is_horizontal = larger(here[2], here[3]) > larger(here[0], here[1]);
        int action = vertical ^ ((vertical ^ horizontal) & -is_horizontal);
        if ((uint32_t)(random >> 32) < explores) action = random & 3;

        uint32_t move = 4 * state + action, landed = next_state[move];
        double *there = q + 4 * landed;
        double best = larger(larger(there[0], there[1]), larger(there[2], there[3]));
        double target = done[move] ? reward[move] : reward[move] + gamma * best;
        here[action] += alpha * (target - here[action]);
        state = done[move] ? start : landed;
    }
}
