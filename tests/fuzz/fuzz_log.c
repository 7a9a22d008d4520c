/* Reads a log, and compares it with the sample tree. */
#include "support.h"
#include "verify/verify.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox box;
    sandbox_start(&box, data, size, DECODE_AS_MEANT);
    engine_log log = read_log(box.memory, box.file);
    if (log.lines.count > 0) {
        const model *m = sample_model(&box, log.has_attempts ? "ue4.27" : "ue5.4");
        trace *replay = trace_start(m);
        adopt_logged_levels(replay, &log, log.is_editor);
        REQUIRE(trace_profile(replay, find_profile(m, "Phone"), CVC_BUCKET_SMALLER));
        verification result = verify_log(replay, &log, (guesses){0});
        REQUIRE(result.compared <= log.lines.count);
        for (size_t kind = 0; kind < VERDICT_KINDS; kind++) {
            EACH(const verdict, item, result.verdicts[kind]) {
                REQUIRE(item->name && (kind == VERDICT_AGREES ? item->ours : item->reason));
                touch(item->theirs);
            }
        }
    }
    sandbox_end(&box);
    return 0;
}
