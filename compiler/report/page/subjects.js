// What each finding is about: its name in an address, and the profile, bucket and cvar on which it shows.

/**
 * @typedef {PackedFinding & {name: string}} Finding
 *
 * @typedef {object} Target It is about a boot's value, unless it has a group or a texture.
 * @property {Profile | undefined} profile
 * @property {Cvar | undefined} cvar
 * @property {Group} [group] The fault lies in its levels, whichever a device has.
 * @property {string} [texture] The name of a texture group.
 *
 * @typedef {Scope & Target} Subject
 */

/** A finding's name has no path and no line number, so that a link to it outlasts other changes. */
function nameFindings() {
    const counts = new Map();
    const named = report.findings.map((finding) => {
        const stem = `${finding.code}@${finding.id}`;
        counts.set(stem, (counts.get(stem) ?? 0) + 1);
        return { ...finding, name: counts.get(stem) > 1 ? `${stem}.${counts.get(stem)}` : stem };
    });
    return named.sort((one, other) => one.cause - other.cause);
}

const allFindings = nameFindings();
const findingsByName = new Map(allFindings.map((finding) => [finding.name, finding]));
const findingsByPlace = grouped(allFindings, (finding) => finding.place);

/**
 * How many of their last folders and names two places share, with either kind of slash.
 * @param {string} one
 * @param {string} other
 */
function sharedEnding(one, other) {
    const [left, right] = [one, other].map((place) => folded(place).split(/[/\\]/).reverse());
    const differs = left.findIndex((part, index) => part !== right[index]);
    return differs < 0 ? left.length : differs;
}

/**
 * For CODE@FILE:LINE, as someone may put it together from what `cvarc check` printed in another folder.
 * @param {string} wanted
 */
function findingAtLine(wanted) {
    const [code, ...rest] = wanted.split("@");
    const place = rest.join("@");
    const byLikeness = grouped(allFindings.filter((it) => it.code === code), (it) => sharedEnding(it.place, place));
    const best = Math.max(0, ...byLikeness.keys());
    const found = best > 0 ? (byLikeness.get(best) ?? []) : [];
    return found.every((it) => it.place === found[0].place) ? found.at(0) : undefined;
}

/** @param {string} wanted */
function findingNamed(wanted) {
    return findingsByName.get(wanted) ?? findingAtLine(wanted);
}

/**
 * With the message, the cure and the profiles that it has on one platform.
 * @param {Finding} finding
 * @param {Platform} platform
 * @returns {Finding}
 */
function wordedFor(finding, platform) {
    return { ...finding, ...finding.wordings.find((wording) => wording.platform === platform.name) };
}

/** @param {string} place */
function findingsAt(place) {
    return place ? (findingsByPlace.get(place) ?? []) : [];
}

/**
 * @param {Finding} finding
 * @param {Platform} platform
 */
function touchesPlatform(finding, platform) {
    return finding.platforms.length === 0 || finding.platforms.includes(platform.name);
}

/** @param {Finding} finding */
function touchedNames(finding) {
    return report.texts[finding.profiles].split("\n").filter(Boolean);
}

/**
 * Those that name it, or lie in its section or in one that it inherits.
 * @param {Profile} profile
 */
function findingsOfProfile(profile) {
    const chain = new Set([profile, ...ancestorsOf(profile)].map((member) => folded(member.name)));
    const platform = currentPlatform();
    return allFindings.filter((finding) => {
        const names = report.texts[wordedFor(finding, platform).profiles];
        const isTouched = names ? names.includes(`\n${profile.name}\n`) : chain.has(folded(finding.owner));
        return (isTouched || folded(finding.owner) === folded(profile.name)) && touchesPlatform(finding, platform);
    });
}

/**
 * The cvars that a finding's line and message name, the line's first.
 * @param {Finding} finding
 * @param {Platform} platform
 */
function cvarsOfFinding(finding, platform) {
    return `${finding.source} ${finding.message}`.split(WORDS).flatMap((word) => cvarInWord(word, platform) ?? []);
}

/** @param {Cvar} cvar */
function findingsOfCvar(cvar) {
    const platform = currentPlatform();
    const mentions = matcher(cvar.name);
    return allFindings.filter(
        (finding) =>
            touchesPlatform(finding, platform) &&
            mentions(finding.source + finding.message) &&
            cvarsOfFinding(finding, platform).includes(cvar),
    );
}

/**
 * The explanations of a cvar that have a finding's line, each with the first boot that has it. Where the line loses
 * in some and wins in others, it is the losses that the finding is about.
 * @param {Finding} finding
 * @param {Cvar} cvar
 */
function explanationsWithLine(finding, cvar) {
    /** @type {Map<number, number>} */
    const firstBoots = new Map();
    for (let at = cvar.timeline.length - 2; at >= 0; at -= 2) firstBoots.set(cvar.timeline[at + 1], cvar.timeline[at]);
    const having = [...firstBoots].filter(([it]) => setsOf(it).some((set) => set.place === finding.place));
    const losing = having.filter(([it]) => winnerOf(it)?.place !== finding.place);
    const isAboutLoss = losing.length > 0 && finding.otherPlace !== "";
    const rivalled = losing.filter(([it]) => winnerOf(it)?.place === finding.otherPlace);
    if (rivalled.length > 0) return new Map(rivalled);
    return new Map(isAboutLoss ? losing : having);
}

/**
 * The profile and the texture group that a finding's entry serves, or else the group that it was written for.
 * @param {Finding} finding
 * @param {Platform} platform
 * @param {Profile[]} named
 * @returns {Target | undefined}
 */
function textureTarget(finding, platform, named) {
    const names = platform.textures;
    if (!names || !/^\W*TextureLODGroups\b/i.test(finding.source)) return undefined;
    const profiles = [...named, platform.defaultProfile];
    for (const profile of profiles) {
        const index = texturesOf(names, profile, START.bucket).findIndex(({ place }) => place === finding.place);
        if (index >= 0) return { profile, cvar: undefined, texture: names.groups[index] };
    }
    const written = new Set(folded(finding.source).split(WORDS));
    const texture = names.groups.find((group) => written.has(folded(group))) ?? "";
    return { profile: profiles[0], cvar: undefined, texture };
}

/**
 * A fault of a level's line that involves no profile and no other line does not show in any one boot.
 * @param {Finding} finding
 * @param {Platform} platform
 * @param {Cvar | undefined} cvar
 * @returns {Target | undefined}
 */
function levelTarget(finding, platform, cvar) {
    if (!cvar || finding.profiles || finding.otherPlace) return undefined;
    const hasLine = (/** @type {Level} */ level) => level.entries.get(cvar)?.place === finding.place;
    const group = platform.groups.find(({ levels }) => levels.some(hasLine));
    return group && { profile: platform.defaultProfile, cvar, group };
}

/**
 * Prefers a boot that reads the finding's line, on a profile that the finding names.
 * @param {Finding} finding
 * @param {Platform} platform
 * @returns {Subject}
 */
function subjectOn(finding, platform) {
    const [cvar] = cvarsOfFinding(finding, platform);
    const named = [finding.owner, ...touchedNames(finding)].flatMap((it) => profileNamed(it, platform) ?? []);
    const target = textureTarget(finding, platform, named) ?? levelTarget(finding, platform, cvar);
    if (target) return { platform, bucket: START.bucket, ...target };
    const buckets = [START.bucket, ...report.buckets];
    const having = cvar && finding.place ? explanationsWithLine(finding, cvar) : new Map();
    if (having.size > 0) {
        const firstBoot = [...having.values()].reduce((one, other) => Math.min(one, other));
        const witness = platform.profiles.find((profile) => profile.boots.includes(firstBoot)) ?? [];
        for (const profile of [...named, platform.defaultProfile].concat(witness)) {
            const bucket = buckets.find((it) => having.has(explanationOf(cvar, profile, it)));
            if (bucket) return { platform, profile, bucket, cvar };
        }
    }
    const written = buckets.find((it) => folded(finding.source).includes(folded(`CVars_${it}=`)));
    const profile = named[0] ?? (cvar ? platform.defaultProfile : undefined);
    return { platform, profile, bucket: written ?? START.bucket, cvar };
}

/**
 * On the reader's platform if the finding shows there, and else on the first where it does.
 * @param {Finding} finding
 */
function subjectOf(finding) {
    const listed = finding.platforms.flatMap((it) => platformNamed(it) ?? []);
    const touched = listed.length > 0 ? listed : platforms;
    const ordered = touched.includes(currentPlatform()) ? [currentPlatform(), ...touched] : touched;
    const withProfile = ordered.find((platform) =>
        [finding.owner, ...touchedNames(wordedFor(finding, platform))].some((it) => profileNamed(it, platform)),
    );
    const withCvar = () => ordered.find((platform) => cvarsOfFinding(finding, platform).length > 0);
    const platform = withProfile ?? withCvar() ?? ordered[0];
    return subjectOn(wordedFor(finding, platform), platform);
}
