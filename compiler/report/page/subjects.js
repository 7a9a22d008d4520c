// What each finding is about: its name in an address, and the profile, bucket and cvar on which it shows.

/**
 * @typedef {PackedFinding & {name: string}} Finding
 * @typedef {Scope & {profile: Profile | undefined, cvar: Cvar | undefined}} Subject
 */

/** A finding is named by its code and place, so that a link to it outlasts the findings around it. */
function nameFindings() {
    const counts = new Map();
    return report.findings.map((finding) => {
        const stem = finding.place ? `${finding.code}@${finding.place}` : finding.code;
        counts.set(stem, (counts.get(stem) ?? 0) + 1);
        return { ...finding, name: counts.get(stem) > 1 ? `${stem}.${counts.get(stem)}` : stem };
    });
}

const allFindings = nameFindings();
const findingsByName = new Map(allFindings.map((finding) => [finding.name, finding]));
const findingsByPlace = grouped(allFindings, (finding) => finding.place);

/** @param {string} wanted */
function findingNamed(wanted) {
    return findingsByName.get(wanted);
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
        const names = report.texts[finding.profiles];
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
 * Prefers a boot that reads the finding's line, on a profile that the finding names.
 * @param {Finding} finding
 * @param {Platform} platform
 * @returns {Subject}
 */
function subjectOn(finding, platform) {
    const [cvar] = cvarsOfFinding(finding, platform);
    const named = [finding.owner, ...touchedNames(finding)].flatMap((it) => profileNamed(it, platform) ?? []);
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
    const names = [finding.owner, ...touchedNames(finding)];
    const withProfile = ordered.find((platform) => names.some((it) => profileNamed(it, platform)));
    const withCvar = () => ordered.find((platform) => cvarsOfFinding(finding, platform).length > 0);
    return subjectOn(finding, withProfile ?? withCvar() ?? ordered[0]);
}
