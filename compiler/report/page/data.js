// What cvarc embeds, and its unpacking. The scripts of the page are joined into one, so they share their names.

/**
 * Numbers that stand for text are indices into `texts`, where 0 is none. A row is an index into a platform's `cvars`.
 * A platform's boots are numbered in the order of its profiles; buckets that give one result share a boot.
 * @typedef {object} ReportData
 * @property {string} title
 * @property {string} build
 * @property {string} dialect
 * @property {string[]} buckets
 * @property {string[]} texts
 * @property {number[][]} sets Value, set-by, file, line, route, and why it lost.
 * @property {number[][]} explanations The value in its plainest spelling, whether it pins a member, the profile whose
 *     list holds the winning line, and then the sets.
 * @property {number[][]} lists Those that limits and textures refer to.
 * @property {PackedPlatform[]} platforms
 * @property {PackedFinding[]} findings
 * @property {Record<string, string>} codes What each code of the findings means.
 * @property {number} waived
 * @property {number} inEngine
 *
 * @typedef {number[]} Timeline A number for each boot, which starts as 0: pairs of a boot and the number from there on.
 *     As embedded, each boot counts from the one before.
 *
 * @typedef {object} PackedPlatform
 * @property {string} name
 * @property {number[]} cvars
 * @property {Timeline[]} timelines By row: the cvar's explanation.
 * @property {number[]} schema Runs of row, default and help.
 * @property {PackedGroup[]} groups
 * @property {PackedProfile[]} profiles In tree order.
 * @property {number} bootCount
 * @property {Timeline} limits A list of lines: runs of cvar, key, value, file, line and route.
 * @property {State[]} states In the order of declaration.
 * @property {TextureNames} [textures]
 *
 * @typedef {{name: string, place: string, isActive: boolean, lines: number[]}} State Its lines are as those of limits.
 * @typedef {{groups: string[], fields: string[], defaults: string[], unreadRoot: string}} TextureNames
 *
 * @typedef {object} PackedProfile
 * @property {string} name
 * @property {number} depth
 * @property {number[]} boots By bucket.
 * @property {number[]} places Runs of file and line: its section, and then each rule that chooses it.
 * @property {number[]} textures By bucket: a list with a list for each group. That has the file, line and section of
 *     its entry, the group that the entry was written for if another, and pairs of a field and its value.
 * @property {boolean} [isDefault]
 * @property {boolean} [isOnlyParent] It is of another device type, so no device of this platform gets it.
 * @property {number} [doubt] What is not emulated, and could change its values.
 *
 * @typedef {object} PackedGroup
 * @property {string} name
 * @property {number} cvar A row.
 * @property {number[]} members Rows.
 * @property {{isCine: boolean, entries: number[]}[]} levels Entries are runs of row, value, file and line.
 * @property {Timeline} level The level plus one.
 * @property {Timeline} lock 0 for open, 1 for an outranked level, 2 for all members pinned, 3 for limits.
 * @property {Timeline} cutBelow How many levels a Min forbids.
 * @property {Timeline} cutAbove The same for a Max.
 *
 * @typedef {object} Wording
 * @property {string} message
 * @property {string} otherPlace
 * @property {string} otherRole
 * @property {string} cure
 * @property {number} profiles Their names, one to a line.
 *
 * @typedef {object} FindingFacts
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} id A hash of its file, section and text.
 * @property {number} cause Numbered in the order in which `cvarc check` prints them.
 * @property {boolean} isCaveat
 * @property {string} place
 * @property {string} source
 * @property {string} owner The profile in whose section it lies, if any.
 * @property {string[]} platforms
 * @property {(Wording & {platform: string})[]} wordings For the platforms after the one that it is worded for.
 *
 * @typedef {FindingFacts & Wording} PackedFinding
 */

/**
 * @typedef {PackedProfile & {index: number, parent: Profile | null, descendants: number}} Profile
 * @typedef {{name: string, timeline: Timeline, fallback: string, help: string}} Cvar
 * @typedef {{isCine: boolean, entries: Map<Cvar, {value: string, place: string}>}} Level
 * @typedef {Record<"level" | "lock" | "cutBelow" | "cutAbove", Timeline>} GroupTimelines
 * @typedef {{name: string, cvar: Cvar, members: Cvar[], levels: Level[]} & GroupTimelines} Group
 * @typedef {{value: string, setBy: string, place: string, route: string, reason: string}} Assignment
 *
 * @typedef {object} Platform
 * @property {string} name
 * @property {number} bootCount
 * @property {Cvar[]} cvars
 * @property {Profile[]} profiles
 * @property {Profile[]} ownProfiles Without those that are only parents.
 * @property {Group[]} groups
 * @property {Timeline} limits
 * @property {State[]} states
 * @property {TextureNames} [textures]
 * @property {Profile} defaultProfile
 * @property {Map<string, Cvar>} cvarsByName
 * @property {Map<string, Profile>} profilesByName
 */

const FIRST_SET = 3;

/** @type {ReportData} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");

/**
 * Names are the same in any ASCII letter case.
 * @param {string} text
 */
function folded(text) {
    return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/**
 * @param {number[]} numbers
 * @param {number} length
 */
function runsOf(numbers, length) {
    return Array.from({ length: numbers.length / length }, (_, run) => numbers.slice(run * length, (run + 1) * length));
}

/**
 * @param {number} file
 * @param {number} line
 */
function placeText(file, line) {
    return report.texts[file] + (line > 0 ? `:${line}` : "");
}

/** @param {Timeline} timeline */
function unpackTimeline(timeline) {
    for (let at = 2; at < timeline.length; at += 2) timeline[at] += timeline[at - 2];
    return timeline;
}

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
 * @param {PackedGroup} packed
 * @param {Cvar[]} cvars
 * @returns {Group}
 */
function unpackGroup(packed, cvars) {
    const levels = packed.levels.map(({ isCine, entries }) => {
        const byCvar = new Map();
        for (const [row, value, file, line] of runsOf(entries, 4)) {
            byCvar.set(cvars[row], { value: report.texts[value], place: placeText(file, line) });
        }
        return { isCine, entries: byCvar };
    });
    return {
        name: packed.name,
        cvar: cvars[packed.cvar],
        members: packed.members.map((row) => cvars[row]),
        levels,
        level: unpackTimeline(packed.level),
        lock: unpackTimeline(packed.lock),
        cutBelow: unpackTimeline(packed.cutBelow),
        cutAbove: unpackTimeline(packed.cutAbove),
    };
}

/**
 * @param {PackedPlatform} packed
 * @returns {Platform}
 */
function unpackPlatform(packed) {
    const cvars = packed.cvars.map((text, row) => ({
        name: report.texts[text],
        timeline: unpackTimeline(packed.timelines[row]),
        fallback: "",
        help: "",
    }));
    for (const [row, fallback, help] of runsOf(packed.schema, 3)) {
        Object.assign(cvars[row], { fallback: report.texts[fallback], help: report.texts[help] });
    }
    const profiles = unpackProfiles(packed.profiles);
    return {
        ...packed,
        cvars,
        profiles,
        ownProfiles: profiles.filter((profile) => !profile.isOnlyParent),
        groups: packed.groups.map((group) => unpackGroup(group, cvars)),
        limits: unpackTimeline(packed.limits),
        defaultProfile: profiles.find((profile) => profile.isDefault) ?? profiles[0],
        cvarsByName: new Map(cvars.map((cvar) => [folded(cvar.name), cvar])),
        profilesByName: new Map(profiles.map((profile) => [folded(profile.name), profile])),
    };
}

const platforms = report.platforms.map(unpackPlatform);

/** @param {string} wanted */
function platformNamed(wanted) {
    return platforms.find((platform) => folded(platform.name) === folded(wanted));
}

/**
 * How many of the indices from 0 up to `count` pass a test that only ever goes from true to false.
 * @param {number} count
 * @param {(index: number) => boolean} passes
 */
function countLeading(count, passes) {
    let low = 0;
    for (let high = count; low < high; ) {
        const middle = (low + high) >>> 1;
        if (passes(middle)) low = middle + 1;
        else high = middle;
    }
    return low;
}

/**
 * @param {Timeline} timeline
 * @param {Profile} profile
 * @param {string} bucket
 */
function readTimeline(timeline, profile, bucket) {
    const boot = profile.boots[report.buckets.indexOf(bucket)];
    const begun = countLeading(timeline.length / 2, (pair) => timeline[2 * pair] <= boot);
    return begun > 0 ? timeline[2 * begun - 1] : 0;
}

/**
 * Gives a function that lists the numbers which a timeline has on any of these profiles. Its cost goes by the length of
 * the timeline, however many the profiles are.
 * @param {Platform} platform
 * @param {Profile[]} profiles
 * @param {string} bucket
 * @returns {(timeline: Timeline) => number[]}
 */
function timelineReader(platform, profiles, bucket) {
    const wantedBefore = new Uint32Array(platform.bootCount + 1);
    for (const profile of profiles) wantedBefore[profile.boots[report.buckets.indexOf(bucket)] + 1] = 1;
    for (let boot = 0; boot < platform.bootCount; boot++) wantedBefore[boot + 1] += wantedBefore[boot];
    return (timeline) => {
        const found = [];
        for (let at = 0, from = 0, number = 0; at <= timeline.length; at += 2) {
            const until = at < timeline.length ? timeline[at] : platform.bootCount;
            if (wantedBefore[until] > wantedBefore[from]) found.push(number);
            from = until;
            number = timeline[at + 1];
        }
        return found;
    };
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
 * @param {number} explanation
 */
function setsOf(explanation) {
    return report.explanations[explanation].slice(FIRST_SET).map(unpackSet);
}

/**
 * Equal for equal values, however they are spelt; 0 where nothing sets the cvar.
 * @param {number} explanation
 */
function valueKey(explanation) {
    return report.explanations[explanation][0] ?? 0;
}

/** @param {number} explanation */
function winnerOf(explanation) {
    return valueKey(explanation) ? unpackSet(report.explanations[explanation][FIRST_SET]) : null;
}

/** @param {number} explanation */
function pinsMember(explanation) {
    return report.explanations[explanation][1] === 1;
}

/**
 * The name of the profile whose list holds the winning line. Empty if it is no profile's.
 * @param {number} explanation
 */
function ownerOf(explanation) {
    return report.texts[report.explanations[explanation][2] ?? 0];
}

/**
 * From the root down to the parent.
 * @param {Profile} profile
 */
function ancestorsOf(profile) {
    const found = [];
    for (let at = profile.parent; at; at = at.parent) found.push(at);
    return found.reverse();
}
