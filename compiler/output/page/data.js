// What cvarc embeds, and its unpacking. The scripts of the page are joined into one, so they share their names.

/**
 * Numbers that stand for text are indices into `texts`, where 0 is none. A row is an index into a platform's `cvars`.
 * @typedef {object} ReportData
 * @property {string} title
 * @property {string} build
 * @property {string} dialect
 * @property {string[]} buckets
 * @property {string[]} tags Weakest first.
 * @property {string[]} texts
 * @property {number[][]} sets Value, set-by, file, line, route, and why it lost.
 * @property {number[][]} stories The value in its plainest spelling, whether it outranks levels, then the sets.
 * @property {PackedPlatform[]} platforms
 * @property {Finding[]} findings
 * @property {number} waived
 * @property {number} inEngine
 *
 * @typedef {object} PackedPlatform
 * @property {string} name
 * @property {number[]} cvars
 * @property {number[]} schema Runs of row, default and help.
 * @property {Group[]} groups
 * @property {PackedProfile[]} profiles In tree order.
 * @property {PackedBoot[]} boots
 *
 * @typedef {object} PackedProfile
 * @property {string} name
 * @property {number} depth
 * @property {number[]} boots By bucket.
 * @property {boolean} [isDefault]
 * @property {boolean} [lacksFragments]
 *
 * @typedef {object} PackedBoot
 * @property {number[]} changes Since the boot before: runs of rows to advance, and the story there.
 * @property {number[]} levels By group: the level plus one.
 * @property {number[]} locks By group: 0 for open, 1 for an outranked level, 2 for all members pinned.
 *
 * @typedef {object} Group
 * @property {string} name
 * @property {number} cvar A row.
 * @property {number[]} members Rows.
 * @property {{isCine: boolean, entries: number[]}[]} levels Entries are runs of row, value, file and line.
 *
 * @typedef {object} Finding
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {boolean} isCaveat
 * @property {string} message
 * @property {string} place
 * @property {string} source
 * @property {number} other
 * @property {number} cure
 * @property {number} platforms
 * @property {number} profiles
 */

/**
 * @typedef {PackedProfile & {index: number, parent: Profile | null, descendants: number}} Profile
 * @typedef {{name: string, row: number, fallback: string, help: string}} Cvar
 * @typedef {PackedBoot & {stories: Uint32Array}} Boot
 * @typedef {{cvars: Cvar[], groups: Group[], profiles: Profile[], boots: Boot[]}} Contents
 * @typedef {Contents & {name: string, bucket: string}} Platform
 * @typedef {{value: string, setBy: string, place: string, route: string, reason: string}} Assignment
 */

/** @type {ReportData} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {PackedProfile[]} packed */
function unpackProfiles(packed) {
    /** @type {Profile[]} */
    const chain = [];
    return packed.map((item, index) => {
        chain.length = item.depth;
        chain.forEach((ancestor) => ancestor.descendants++);
        /** @type {Profile} */
        const profile = { ...item, index, parent: chain.at(-1) ?? null, descendants: 0 };
        chain.push(profile);
        return profile;
    });
}

/**
 * By profile, for one bucket.
 * @param {PackedPlatform} packed
 * @param {number} bucket
 */
function unpackBoots(packed, bucket) {
    const stories = new Uint32Array(packed.cvars.length);
    let next = 0;
    return packed.profiles.map(({ boots }) => {
        for (; next <= boots[bucket]; next++) {
            const { changes } = packed.boots[next];
            for (let at = 0, row = 0; at < changes.length; at += 2) {
                row += changes[at];
                stories[row] = changes[at + 1];
            }
        }
        return { ...packed.boots[boots[bucket]], stories: stories.slice() };
    });
}

/**
 * @param {PackedPlatform} packed
 * @param {string} bucket
 * @returns {Platform}
 */
function unpackPlatform(packed, bucket) {
    const cvars = packed.cvars.map((text, row) => ({ name: report.texts[text], row, fallback: "", help: "" }));
    for (let at = 0; at < packed.schema.length; at += 3) {
        const [row, fallback, help] = packed.schema.slice(at, at + 3);
        Object.assign(cvars[row], { fallback: report.texts[fallback], help: report.texts[help] });
    }
    const boots = unpackBoots(packed, report.buckets.indexOf(bucket));
    return { ...packed, bucket, cvars, profiles: unpackProfiles(packed.profiles), boots };
}

/**
 * @param {number} file
 * @param {number} line
 */
function placeText(file, line) {
    return report.texts[file] + (line > 0 ? `:${line}` : "");
}

/**
 * @param {number} index
 * @returns {Assignment}
 */
function unpackSet(index) {
    const [value, setBy, file, line, route, reason] = report.sets[index];
    const { texts } = report;
    const place = placeText(file, line);
    return { value: texts[value], setBy: texts[setBy], place, route: texts[route], reason: texts[reason] };
}

/**
 * The winner, if there is one, comes first.
 * @param {number} story
 */
function setsOf(story) {
    return report.stories[story].slice(2).map(unpackSet);
}

/**
 * Equal for equal values, however they are spelt; 0 where nothing sets the cvar.
 * @param {number} story
 */
function valueKey(story) {
    return report.stories[story][0] ?? 0;
}

/** @param {number} story */
function winnerOf(story) {
    return valueKey(story) ? unpackSet(report.stories[story][2]) : null;
}

/** @param {number} story */
function outranksLevels(story) {
    return report.stories[story][1] === 1;
}
