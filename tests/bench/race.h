// Times contestants in turns, so that whatever else the machine does hits all of them alike.
#ifndef CVARC_RACE_H
#define CVARC_RACE_H

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <vector>

struct Contestant {
    const char *name;
    std::function<void()> work;
    std::function<void()> prepare = [] {}; // Not timed.
};

// Prints "name<TAB>median nanoseconds per operation" for each.
inline void race(const std::vector<Contestant> &contestants, size_t rounds, size_t operations)
{
    std::vector<std::vector<double>> times(contestants.size());
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < contestants.size(); i++) {
            contestants[i].prepare();
            auto start = std::chrono::steady_clock::now();
            contestants[i].work();
            times[i].push_back(
                std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
        }
    }
    for (size_t i = 0; i < contestants.size(); i++) {
        std::sort(times[i].begin(), times[i].end());
        std::printf("%s\t%f\n", contestants[i].name, times[i][rounds / 2] / static_cast<double>(operations));
    }
}

// Reading, finding and setting variables.
void race_variables();

// Entering the states Values and Level of a blob, and switching its profiles.
void race_states(const char *blob_path);

#endif
