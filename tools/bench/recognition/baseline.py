"""The baseline for hiding: the server's three models, at its sizes and by its rules, through Python's ONNX Runtime."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from cv2.typing import MatLike
from numpy.typing import NDArray

# The area of each pass, its clockwise quarter turns and its least score.
FACE_PASSES = ((1280 * 960, 0, 0.5), (384 * 288, 0, 0.5), *((800 * 600, turns, 0.7) for turns in (1, 2, 3)))
ROTATIONS = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}
STRIDES = (8, 16, 32)
FINE_AREA, COARSE_AREA = 1280 * 960, 800 * 600
TILE_SIDE, TILE_OVERLAP = 1024, 32
MAX_LINES_READ = 60
CLOSER_LOOKS, CLOSER_PASSES = 5, ((512 * 384, 2),)
LINE_HEIGHT = 48

# Left, top, width and height, in pixels.
Box = tuple[float, ...]


@dataclass(frozen=True)
class Detection:
    covers: list[Box]
    writing: list[str]


@dataclass(frozen=True)
class Strip:
    x: float
    y: float
    length: float
    thickness: float
    degrees: float
    border: float

    @property
    def is_elongated(self) -> bool:
        return self.length >= 2 * self.thickness

    @property
    def corners(self) -> MatLike:
        """Clockwise from the bottom left."""
        return cv2.boxPoints(((self.x, self.y), (self.length, self.thickness), self.degrees))

    @property
    def box(self) -> Box:
        return tuple(cv2.boundingRect(self.corners))


class Detector:
    def __init__(self, models: Path) -> None:
        cv2.setNumThreads(1)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._face_finder, self._writing_finder, self._reader = (
            onnxruntime.InferenceSession(models / f"{name}.onnx", options, ["CPUExecutionProvider"])
            for name in ("yunet_n_dynamic", "PP-OCRv6_det_small", "PP-OCRv6_rec_small")
        )
        characters = self._reader.get_modelmeta().custom_metadata_map["character"]
        self._alphabet = ["", *filter(None, characters.split("\n")), " "]

    def detect(self, preview: Path) -> Detection:
        picture = cv2.imread(str(preview))
        assert picture is not None
        covers, tries = self._faces(picture), 0
        lines: list[tuple[Box, str]] = []
        looked_at: list[Box] = []
        passes = [(max(FINE_AREA, picture.shape[0] * picture.shape[1]), 2), (COARSE_AREA, 1)]
        strips = deque(self._strips(picture, passes))
        while strips:
            strip = strips.popleft()
            box = strip.box
            is_read = any(_overlap(box, other) > 0.5 for other, _ in lines)
            if not is_read and tries < MAX_LINES_READ:
                tries += 1
                if text := self._read(strip, picture):
                    lines.append((box, text))
                    is_read = True
            share = box[2] * box[3] / (picture.shape[0] * picture.shape[1])
            if is_read or share < (0.025 if strip.is_elongated else 0.01):
                margined = replace(strip, length=strip.length + 1.2 * strip.thickness, thickness=1.4 * strip.thickness)
                covers.append(margined.box)
                continue
            box = replace(strip, length=strip.length - strip.border, thickness=strip.thickness - strip.border).box
            if len(looked_at) < CLOSER_LOOKS and all(_overlap(box, other) < 0.5 for other in looked_at):
                looked_at.append(box)
                left, top = max(int(box[0]), 0), max(int(box[1]), 0)
                part = picture[top : int(box[1] + box[3]), left : int(box[0] + box[2])]
                strips += (replace(one, x=one.x + left, y=one.y + top) for one in self._strips(part, CLOSER_PASSES))
        return Detection(covers, [text for _, text in lines])

    def _faces(self, picture: MatLike) -> list[Box]:
        boxes: list[Box] = []
        scores: list[float] = []
        copies = {area: _scaled(picture, area, 1) for area in {area for area, _, _ in FACE_PASSES}}
        for area, turns, min_score in FACE_PASSES:
            scaled = cv2.rotate(copies[area], ROTATIONS[turns]) if turns else copies[area]
            planes, scale = _planes(_padded(scaled, 0)), max(picture.shape) / max(scaled.shape)
            names = [f"{kind}_{stride}" for stride in STRIDES for kind in ("cls", "obj", "bbox")]
            outputs = dict(zip(names, self._face_finder.run(names, {"input": planes}), strict=True))
            for stride in STRIDES:
                score = np.sqrt(outputs[f"cls_{stride}"] * outputs[f"obj_{stride}"]).ravel()
                cells = np.flatnonzero(score >= min_score)
                rows, columns = np.divmod(cells, planes.shape[3] // stride)
                found = outputs[f"bbox_{stride}"][0, cells]
                centres, sizes = np.column_stack([columns, rows]) + found[:, :2], np.exp(found[:, 2:])
                turned = np.hstack([centres - sizes / 2, sizes]) * stride * scale
                sides = scaled.shape[1] * scale, scaled.shape[0] * scale
                boxes += (_turned_back(tuple(box), sides, turns) for box in turned.tolist())
                scores += score[cells].tolist()
        return [boxes[index] for index in cv2.dnn.NMSBoxes(boxes, scores, 0.5, 0.3)]

    def _strips(self, picture: MatLike, passes: Iterable[tuple[int, int]]) -> Iterator[Strip]:
        for area, max_scale in passes:
            scaled = _scaled(picture, area, max_scale)
            strips = _strips_in(self._likelihood(scaled), picture.shape[1] / scaled.shape[1])
            yield from sorted(strips, key=lambda strip: -strip.thickness)

    def _likelihood(self, picture: MatLike) -> NDArray[np.float32]:
        whole = np.empty(picture.shape[:2], np.float32)
        for top, bottom in _tiles(picture.shape[0]):
            for left, right in _tiles(picture.shape[1]):
                y, x = max(top - TILE_OVERLAP, 0), max(left - TILE_OVERLAP, 0)
                tile = _padded(picture[y : bottom + TILE_OVERLAP, x : right + TILE_OVERLAP], 128)
                found = self._writing_finder.run(None, {"x": _planes(tile, 127.5)})[0][0, 0]
                whole[top:bottom, left:right] = found[top - y : bottom - y, left - x : right - x]
        return whole

    def _read(self, strip: Strip, picture: MatLike) -> str | None:
        if strip.thickness < 7:
            return None
        width = min(max(int(LINE_HEIGHT * strip.length / strip.thickness), 48), 1600)
        level = np.array([(0, LINE_HEIGHT), (0, 0), (width, 0)], np.float32)
        transform = cv2.getAffineTransform(strip.corners[:3], level)
        line = cv2.warpAffine(picture, transform, (width, LINE_HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        text, confidence = self._reading(line)
        if confidence < 0.9 and strip.is_elongated:
            turned = self._reading(cv2.rotate(line, cv2.ROTATE_180))
            if turned[1] > confidence + 0.1:
                text, confidence = turned
        return text if confidence >= 0.7 and sum(map(str.isalnum, text)) >= (2 if strip.is_elongated else 3) else None

    def _reading(self, line: MatLike) -> tuple[str, float]:
        scores = self._reader.run(None, {"x": _planes(line, 127.5)})[0][0]
        best = scores.argmax(axis=1)
        steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
        text = "".join(self._alphabet[index] for index in best[steps])
        return text, float(scores[steps, best[steps]].mean()) if text else 0


def _tiles(side: int) -> list[tuple[int, int]]:
    count = math.ceil(side / TILE_SIDE)
    return [(side * index // count, side * (index + 1) // count) for index in range(count)]


def _turned_back(box: Box, sides: tuple[float, float], turns: int) -> Box:
    for _ in range(turns):
        box, sides = (box[1], sides[0] - box[0] - box[2], box[3], box[2]), (sides[1], sides[0])
    return box


def _strips_in(likelihood: NDArray[np.float32], scale: float) -> Iterator[Strip]:
    is_likely = likelihood > 0.2
    for contour in cv2.findContours(is_likely.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        window = np.s_[top : top + height, left : left + width]
        core = likelihood[window][is_likely[window]]
        if core.size < 8 or core.mean() < 0.4:
            continue
        (x, y), sides, degrees = cv2.minAreaRect(contour)
        length, thickness = max(sides) + 1, min(sides) + 1
        degrees = (degrees + (90 if sides[0] < sides[1] else 0) + 90) % 180 - 90
        if length < 2 * thickness:
            x, y, length, thickness, degrees = left + width / 2, top + height / 2, width, height, 0
        border = 1.6 * length * thickness / (length + thickness)
        yield Strip(
            x * scale, y * scale, (length + border) * scale, (thickness + border) * scale, degrees, border * scale
        )


def _scaled(picture: MatLike, area: int, max_scale: float) -> MatLike:
    height, width = picture.shape[:2]
    scale = min(math.sqrt(area / (width * height)), max_scale)
    long_side = max(width, height)
    scale = int(long_side * scale) / long_side
    return cv2.resize(picture, (round(width * scale), round(height * scale)))


def _padded(picture: MatLike, grey: int) -> MatLike:
    height, width = picture.shape[:2]
    return cv2.copyMakeBorder(picture, 0, -height % 32, 0, -width % 32, cv2.BORDER_CONSTANT, value=(grey,) * 3)


def _planes(picture: MatLike, middle: float = 0) -> MatLike:
    """The model's input: from 0 to 255, or with a middle from -1 to 1."""
    return cv2.dnn.blobFromImage(picture, 1 / (middle or 1), mean=(middle,) * 3)


def _overlap(first: Box, second: Box) -> float:
    width = min(first[0] + first[2], second[0] + second[2]) - max(first[0], second[0])
    height = min(first[1] + first[3], second[1] + second[3]) - max(first[1], second[1])
    shared = max(width, 0) * max(height, 0)
    return shared / (first[2] * first[3] + second[2] * second[3] - shared)
