"""The times of the main job as an SVG bar chart.

It has no background, and its colours are middle tones, so it can be read on a light page and on a dark one.
"""

from html import escape

from main_job import Times

WIDTH, MARGIN, BAR_HEIGHT, BAR_STEP, GROUP_GAP = 720, 8, 13, 17, 12
SERIES_RIGHT, BARS_LEFT, LONGEST_BAR = 236, 244, 400
TEXT, OURS, OTHERS = "#787f88", "#2a7de1", "#8f969f"
LABELS = {
    "swan large": "Lakes, 1500\N{MULTIPLICATION SIGN}1500",
    "walls large": "Walls, 1000\N{MULTIPLICATION SIGN}1000",
    "swan small": "Small lakes",
    "walls small": "Small walls",
    "contest suites": "Contest suites",
}


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def draw(title: str, caption: str, jobs: dict[str, Times]) -> str:
    scale = LONGEST_BAR / max(max(times) for times in jobs.values())
    parts, top = [text(MARGIN, 20, title, 'font-size="16" font-weight="bold"')], 38
    for name, times in jobs.items():
        parts.append(text(MARGIN, top + 11, LABELS[name], 'font-weight="bold"'))
        bars = {"icebreak": times.icebreak, "cp -r": times.copy, "tuned C++": times.baseline}
        for series, seconds in bars.items():
            is_ours, length = series == "icebreak", scale * seconds
            style = f'fill="{OURS}" font-weight="bold"' if is_ours else ""
            parts += [
                text(SERIES_RIGHT, top + 11, series, f'text-anchor="end" {style}'),
                f'<rect x="{BARS_LEFT}" y="{top}" width="{length:.1f}" height="{BAR_HEIGHT}" fill="{OURS if is_ours else OTHERS}"/>',
                text(BARS_LEFT + length + 6, top + 11, f"{seconds:.2f} s", style),
            ]
            top += BAR_STEP
        top += GROUP_GAP
    parts.append(
        text(MARGIN, top + 8, f"{caption}. The C++ solution uses one core.", 'font-size="12"')
    )
    size = f'width="{WIDTH}" height="{top + 16}" viewBox="0 0 {WIDTH} {top + 16}"'
    font = f'font-family="sans-serif" font-size="13" fill="{TEXT}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} role="img">'
    return "\n".join([head, f"<title>{escape(title)}</title>", *parts, "</svg>\n"])
