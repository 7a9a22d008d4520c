// The table of cvars by profile. Only the cells in view exist, so its size does not matter. No name is ever cut short:
// the font has one width, so the lines that a name needs are known without drawing it.

const LINE_HEIGHT = 16;
const ROW_PADDING = 10;
const CELL_PADDING = 24;
const NARROWEST_COLUMN = 124;
const WIDEST_COLUMN = 240;
const WIDEST_NAMES = 420;
const LINE_PATTERNS = [/^.*[_.](?=.)/, /^.*[a-z](?=[A-Z])/];

const grid = {
    /** @type {Cvar[]} */
    rows: [],
    /** @type {Profile[]} */
    columns: [],
    /** Where each row starts below the head, and where the last ends. */
    tops: [0],
    row: 0,
    column: 0,
    letterWidth: 0,
    nameWidth: 0,
    columnWidth: 0,
    headHeight: 0,
    /** Where in the window the head ends. */
    headBottom: 0,
};

/**
 * Breaks a name after a separator, or else before a capital, unless that wastes most of a line.
 * @param {string} text
 * @param {number} width In pixels.
 */
function linesOf(text, width) {
    const length = Math.max(1, Math.floor((width - CELL_PADDING) / grid.letterWidth));
    const lines = [];
    let rest = visible(text);
    while (rest.length > length) {
        const ends = LINE_PATTERNS.map((pattern) => pattern.exec(rest.slice(0, length + 1))?.[0].length);
        const end = ends.find((it) => it && it > length / 3) ?? length;
        lines.push(rest.slice(0, end));
        rest = rest.slice(end);
    }
    return [...lines, rest];
}

/**
 * @param {string} text
 * @param {number} width
 */
function wrapped(text, width) {
    return linesOf(text, width).flatMap((line, index) => (index > 0 ? [make("br", {}), line] : [line]));
}

/** @param {{name: string}[]} items */
function widthForNames(items) {
    const longest = items.reduce((most, item) => Math.max(most, item.name.length), 0);
    return Math.ceil(longest * grid.letterWidth) + CELL_PADDING + 1;
}

function measureGrid() {
    const width = byId("values").clientWidth;
    const ruler = byId("ruler");
    grid.letterWidth = ruler.getBoundingClientRect().width / (ruler.textContent ?? "").length;
    grid.nameWidth = Math.round(clamp(widthForNames(grid.rows), 180, Math.min(WIDEST_NAMES, width * 0.48)));
    // A profile that stands alone leaves most of the room for where its values come from.
    const share = (width - grid.nameWidth) / (grid.columns.length === 1 ? 4 : grid.columns.length);
    grid.columnWidth = Math.floor(clamp(share, NARROWEST_COLUMN, WIDEST_COLUMN));
    const headLines = grid.columns.reduce((most, it) => Math.max(most, linesOf(it.name, grid.columnWidth).length), 1);
    grid.headHeight = headLines * LINE_HEIGHT + ROW_PADDING + 4;
    grid.headBottom = byId("values").getBoundingClientRect().top + grid.headHeight;
    grid.tops = [0];
    grid.rows.forEach((cvar, row) => {
        grid.tops.push(grid.tops[row] + linesOf(cvar.name, grid.nameWidth).length * LINE_HEIGHT + ROW_PADDING);
    });
    const { style } = byId("cells");
    style.width = `${Math.max(width, columnLeft(grid.columns.length))}px`;
    style.height = `${grid.headHeight + grid.tops[grid.rows.length]}px`;
    style.setProperty("--name-width", `${grid.nameWidth}px`);
    style.setProperty("--column-width", `${grid.columnWidth}px`);
}

/** @param {number} column */
function columnLeft(column) {
    return grid.nameWidth + column * grid.columnWidth;
}

/** @param {number} offset */
function rowAt(offset) {
    return Math.max(0, countLeading(grid.rows.length, (row) => grid.tops[row] <= offset) - 1);
}

/**
 * From `first` to `last`, with one more at each end, as far as there are any.
 * @param {number} first
 * @param {number} last
 * @param {number} count
 */
function indicesAround(first, last, count) {
    const from = clamp(Math.floor(first) - 1, 0, count);
    return Array.from({ length: clamp(Math.floor(last) + 2, from, count) - from }, (_, index) => from + index);
}

/** @param {number} column */
function columnAttributes(column) {
    return { style: `left: ${columnLeft(column)}px`, "aria-colindex": column + 2 };
}

/** @param {number[]} columns */
function headRow(columns) {
    const heads = columns.map((column) => {
        const profile = grid.columns[column];
        const label = link(addressOf("profile", profile.name), {}, wrapped(profile.name, grid.columnWidth));
        return make("div", { ...columnAttributes(column), role: "columnheader", class: "profile" }, label);
    });
    const origin = { ...columnAttributes(1), role: "columnheader", class: "origin" };
    return make(
        "div",
        { role: "row", class: "head", style: `height: ${grid.headHeight}px`, "aria-rowindex": 1 },
        make("div", { role: "columnheader", class: "cvar", "aria-colindex": 1 }, "Cvar"),
        heads,
        grid.columns.length === 1 ? make("div", origin, "Comes from") : null,
    );
}

/**
 * @param {number} row
 * @param {number} column
 */
function valueCell(row, column) {
    const cvar = grid.rows[row];
    const profile = grid.columns[column];
    const explanation = explanationOf(cvar, profile);
    const winner = winnerOf(explanation);
    const cell = link(explaining(cvar, profile), {
        ...columnAttributes(column),
        id: `cell-${row}-${column}`,
        role: "gridcell",
        class: "value",
        title: winner ? `${winner.value}\n${winner.setBy}: ${winner.route}` : "Not set",
        "data-tag": winner?.setBy ?? null,
        "aria-selected": row === grid.row && column === grid.column,
    });
    const isLikeFirst = column > 0 && valueKey(explanation) === valueKey(explanationOf(cvar, grid.columns[0]));
    cell.classList.toggle("own", ownerOf(explanation) === profile.name);
    cell.classList.toggle("same", isLikeFirst);
    return fill(cell, make("span", {}, winner?.value ?? "·"));
}

/** @param {Cvar} cvar */
function originCell(cvar) {
    const winner = winnerOf(explanationOf(cvar, grid.columns[0]));
    const title = winner ? `${winner.route}\n${winner.place}` : null;
    const attributes = { ...columnAttributes(1), role: "gridcell", class: "origin", title };
    return make("div", attributes, make("span", {}, linked(winner?.route ?? "not set")));
}

/**
 * @param {number} row
 * @param {number[]} columns
 */
function valueRow(row, columns) {
    const cvar = grid.rows[row];
    const style = `top: ${grid.headHeight + grid.tops[row]}px; height: ${grid.tops[row + 1] - grid.tops[row]}px`;
    const label = link(addressOf("cvar", cvar.name), {}, wrapped(cvar.name, grid.nameWidth));
    return make(
        "div",
        { role: "row", style, class: row === grid.row ? "current" : null, "aria-rowindex": row + 2 },
        make("div", { role: "rowheader", class: "cvar" }, label),
        columns.map((column) => valueCell(row, column)),
        grid.columns.length === 1 ? originCell(cvar) : null,
    );
}

function paintGrid() {
    const { scrollTop, scrollLeft, clientWidth, clientHeight } = byId("values");
    const right = scrollLeft + clientWidth - grid.nameWidth;
    const columns = indicesAround(scrollLeft / grid.columnWidth, right / grid.columnWidth, grid.columns.length);
    const rows = indicesAround(rowAt(scrollTop), rowAt(scrollTop + clientHeight), grid.rows.length);
    fill(byId("cells"), headRow(columns), rows.map((row) => valueRow(row, columns)));
    // The table is one stop for the Tab key.
    byId("cells").querySelectorAll("a").forEach((anchor) => anchor.setAttribute("tabindex", "-1"));
    byId("values").setAttribute("aria-activedescendant", `cell-${grid.row}-${grid.column}`);
}

/** @param {boolean} centres Whether a cursor that is out of view comes to the middle, or only to the edge. */
function revealCursor(centres) {
    const view = byId("values");
    const [above, below] = grid.tops.slice(grid.row, grid.row + 2);
    const room = view.clientHeight - grid.headHeight;
    const nearest = clamp(view.scrollTop, below - room, above);
    const across = grid.column * grid.columnWidth;
    view.scrollTop = centres && Math.abs(nearest - view.scrollTop) > below - above ? above - room / 2 : nearest;
    view.scrollLeft = clamp(view.scrollLeft, columnLeft(grid.column + 1) - view.clientWidth, across);
}

/**
 * The row of a cvar, or of the first after it.
 * @param {Cvar | undefined} cvar
 */
function rowNear(cvar) {
    const wanted = folded(cvar?.name ?? "");
    const earlier = countLeading(grid.rows.length, (row) => folded(grid.rows[row].name) < wanted);
    return clamp(earlier, 0, grid.rows.length - 1);
}

/**
 * Shows other rows and columns. The cursor stays on its cvar, and one cvar stays at its height: the one that is being
 * explained if it is in sight, or else that at the top.
 * @param {Cvar[]} rows
 * @param {Profile[]} columns
 */
function showInGrid(rows, columns) {
    const view = byId("values");
    const explainedRow = grid.rows.findIndex((cvar) => cvar === cvarNamed(here.explain));
    const [topRow, bottomRow] = [rowAt(view.scrollTop), rowAt(view.scrollTop + view.clientHeight - grid.headHeight)];
    const holdsExplained = explainedRow >= topRow && explainedRow <= bottomRow;
    const heldRow = holdsExplained ? explainedRow : topRow;
    const heldCvar = holdsExplained || view.scrollTop > 0 ? grid.rows[heldRow] : undefined;
    const heldOffset = view.scrollTop - grid.tops[heldRow];
    const headBefore = grid.headBottom;
    const [cursorCvar, cursorProfile] = [grid.rows[grid.row], grid.columns[grid.column]];
    const isSameProfile = columns[0] === grid.columns[0];
    Object.assign(grid, { rows, columns });
    grid.row = rowNear(cursorCvar);
    grid.column = isSameProfile ? Math.max(0, columns.indexOf(cursorProfile)) : 0;
    view.setAttribute("aria-rowcount", String(rows.length + 1));
    view.setAttribute("aria-colcount", String(Math.max(columns.length, 2) + 1));
    measureGrid();
    view.scrollTop = grid.tops[rowNear(heldCvar)] + heldOffset + (holdsExplained ? grid.headBottom - headBefore : 0);
    if (!isSameProfile) view.scrollLeft = 0;
}

/**
 * Puts the cursor on the value that is being explained.
 * @param {boolean} reveals
 */
function followExplanation(reveals) {
    const row = grid.rows.findIndex((cvar) => cvar === cvarNamed(here.explain));
    if (row < 0) return;
    const profile = profileNamed(here.on);
    Object.assign(grid, { row, column: profile ? Math.max(0, grid.columns.indexOf(profile)) : 0 });
    if (reveals) revealCursor(true);
}

function onGridResize() {
    if (byId("values").hidden || grid.columns.length === 0) return;
    showInGrid(grid.rows, grid.columns);
    paintGrid();
}

/** @param {KeyboardEvent} event */
function onGridKey(event) {
    const view = byId("values");
    const page = Math.max(1, rowAt(view.scrollTop + view.clientHeight - grid.headHeight) - rowAt(view.scrollTop) - 1);
    const far = event.ctrlKey || event.metaKey || grid.columns.length === 1 ? Infinity : 0;
    /** @type {Record<string, number[]>} */
    const steps = {
        ArrowUp: [-1, 0],
        ArrowDown: [1, 0],
        ArrowLeft: [0, -1],
        ArrowRight: [0, 1],
        PageUp: [-page, 0],
        PageDown: [page, 0],
        Home: [-far, -Infinity],
        End: [far, Infinity],
        Enter: [0, 0],
    };
    if (event.altKey || !Object.hasOwn(steps, event.key) || grid.rows.length === 0) return;
    event.preventDefault();
    grid.row = clamp(grid.row + steps[event.key][0], 0, grid.rows.length - 1);
    grid.column = clamp(grid.column + steps[event.key][1], 0, grid.columns.length - 1);
    revealCursor(false);
    paintGrid();
    const cvar = grid.rows[grid.row];
    if (event.key === "Enter" && event.shiftKey) go(addressOf("cvar", cvar.name));
    else if (event.key === "Enter" || here.explain) go(explaining(cvar, grid.columns[grid.column]), "cursor");
}
