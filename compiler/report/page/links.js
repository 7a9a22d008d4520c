// Links to profiles and cvars, also from within sentences, and what is said of a name that leads nowhere.

const WORDS = /([\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*)/u;
const MOST_NAMES_SHOWN = 8;

/** @typedef {{platform: Platform, bucket: string}} Scope What the names in some text belong to. */

/** @returns {Scope} */
function currentScope() {
    return { platform: currentPlatform(), bucket: here.bucket };
}

/**
 * A link to this view with some changes.
 * @param {Partial<Address>} changes
 * @param {Record<string, string | number | boolean | null>} attributes
 * @param {...Content} children
 */
function link(changes, attributes, ...children) {
    return make("a", { href: addressText({ ...here, ...changes }), ...attributes }, ...children);
}

/**
 * @param {string} noun
 * @param {string} wanted
 * @returns {Address}
 */
function addressOf(noun, wanted, scope = currentScope()) {
    return { ...START, noun, name: wanted, platform: scope.platform.name, bucket: scope.bucket };
}

/**
 * A profile's view, with one of its values explained.
 * @param {Cvar} cvar
 * @param {Profile} profile
 * @returns {Address}
 */
function valueAddress(cvar, profile, scope = currentScope()) {
    return { ...addressOf("profile", profile.name, scope), explain: cvar.name };
}

/**
 * From one profile to another, the tab and the explanation stay.
 * @param {Profile} profile
 */
function profileLink(profile, scope = currentScope()) {
    const kept = here.noun === "profile" ? { view: here.view, explain: here.explain } : {};
    return link({ ...addressOf("profile", profile.name, scope), ...kept }, { class: "name" }, breakable(profile.name));
}

/** @param {Cvar} cvar */
function cvarLink(cvar, scope = currentScope()) {
    return link(addressOf("cvar", cvar.name, scope), { class: "name" }, breakable(cvar.name));
}

/**
 * A profile's name, which leads to its value of a cvar.
 * @param {Cvar} cvar
 * @param {Profile} profile
 */
function profileValueLink(cvar, profile, scope = currentScope()) {
    return link(valueAddress(cvar, profile, scope), { class: "name" }, breakable(profile.name));
}

/**
 * @param {Profile[]} profiles
 * @param {Cvar} cvar
 */
function profileList(profiles, cvar) {
    const links = firstOf(profiles, MOST_NAMES_SHOWN, (profile) => profileValueLink(cvar, profile));
    return make("span", { class: "names" }, links);
}

/**
 * The cvar that a word names. Without a dot it could be plain English, and has to be spelt exactly.
 * @param {string} word
 * @param {Platform} platform
 */
function cvarInWord(word, platform) {
    const cvar = cvarNamed(word, platform);
    return word.includes(".") || cvar?.name === word ? cvar : undefined;
}

/**
 * @param {string} word
 * @param {string} before The text that leads up to it.
 * @param {Scope} scope
 */
function linkedWord(word, before, scope) {
    const isInPath = /[/\\]$/.test(before);
    const isBucket = before.endsWith("bucket ");
    if (isInPath || isBucket) return word;
    const profile = profileNamed(word, scope.platform);
    if (profile?.name === word) return profileLink(profile, scope);
    const cvar = cvarInWord(word, scope.platform) ?? scope.platform.groups.find((group) => group.name === word)?.cvar;
    return cvar ? link(addressOf("cvar", cvar.name, scope), { class: "name" }, breakable(word)) : word;
}

/**
 * A sentence in which each profile, cvar and group is a link.
 * @param {string} text
 */
function linked(text, scope = currentScope()) {
    const parts = text.split(WORDS);
    const nodes = [];
    let plain = "";
    for (const [index, part] of parts.entries()) {
        const mayBeName = index % 2 === 1 && !/^[/\\]/.test(parts[index + 1]);
        const drawn = mayBeName ? linkedWord(part, plain.slice(-10), scope) : part;
        if (typeof drawn === "string") {
            plain += drawn;
        } else {
            nodes.push(...breakable(plain, AFTER_FOLDERS), drawn);
            plain = "";
        }
    }
    return [...nodes, ...breakable(plain, AFTER_FOLDERS)];
}

/**
 * @param {string} heading
 * @param {...Content} children
 */
function missingNote(heading, ...children) {
    return make("div", { class: "missing", role: "alert" }, make("h2", {}, heading), ...children);
}

/**
 * Names like the one typed, from this platform or else from the first that has any.
 * @param {string} noun
 * @param {string} typed
 * @param {(found: string, platform: Platform) => Partial<Address>} addressFor
 */
function suggestions(noun, typed, addressFor) {
    for (const platform of new Set([currentPlatform(), ...platforms])) {
        const near = nearNames([...namesOn(platform, noun).values()], typed).slice(0, MOST_NAMES_SHOWN);
        const links = near.map((item) => link(addressFor(item.name, platform), { class: "name" }, item.name));
        const where = platform === currentPlatform() ? "" : `, on ${platform.name}`;
        if (links.length > 0) return make("p", {}, "Did you mean ", separated(links, ", "), `${where}?`);
    }
    return null;
}

/**
 * For a name that was typed into the wrong box. Null if no platform has such a profile or cvar.
 * @param {string} noun
 * @param {string} typed
 */
function namesake(noun, typed) {
    const platform = [currentPlatform(), ...platforms].find((it) => namesOn(it, noun).has(folded(typed)));
    const found = platform && namesOn(platform, noun).get(folded(typed));
    if (!platform || !found) return null;
    const address = addressOf(noun, found.name, { platform, bucket: here.bucket });
    if (noun === "profile") address.view = here.view;
    return make("p", {}, `${platform.name} has the ${noun} `, link(address, {}, found.name), ".");
}

/**
 * Says that this platform has no such profile or cvar, and where the reader may have meant to go.
 * @param {string} noun
 * @param {string} typed
 * @param {(found: string) => Partial<Address>} corrected This view, with another name in the place of that one.
 */
function missingName(noun, typed, corrected = (found) => ({ name: found, find: "" })) {
    /** @type {(found: string, platform: Platform) => Partial<Address>} */
    const addressFor = (found, platform) => {
        if (platform === currentPlatform()) return corrected(found);
        return { ...addressOf(noun, found, { platform, bucket: here.bucket }), view: here.view };
    };
    const owners = platforms.filter((platform) => namesOn(platform, noun).has(folded(typed)));
    if (owners.length > 0) {
        const links = owners.map((platform) => link(addressFor(typed, platform), {}, platform.name));
        const where = make("p", {}, "It is on ", separated(links, ", "), ".");
        return missingNote(`${here.platform} has no ${noun} “${typed}”`, where);
    }
    const hint = namesake(noun === "cvar" ? "profile" : "cvar", typed) ?? suggestions(noun, typed, addressFor);
    return missingNote(`No such ${noun}: “${typed}”`, hint);
}

/**
 * The same for a part of the address that has few choices. Null if it is one of them.
 * @param {keyof Address} key
 * @param {string[]} known
 */
function missingChoice(key, known) {
    if (known.includes(here[key])) return null;
    const links = known.filter(Boolean).map((choice) => link({ [key]: choice }, {}, choice));
    const hint = links.length > 0 ? make("p", {}, "This report has ", separated(links, ", "), ".") : null;
    return missingNote(`No such ${key}: “${here[key]}”`, hint);
}
