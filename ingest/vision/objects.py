"""Finding the crowns and swords of a picture, and who bears them."""

import numpy as np
from torch import Tensor, nn

from graph.analysis import Array, Figures, FoundObject
from ingest.vision import object_features
from ingest.vision.bearers import bearer
from ingest.vision.neck import shipped
from ingest.vision.object_head import CATEGORIES, object_head
from ingest.vision.object_search import Look, search
from ingest.vision.picture import Picture

THRESHOLDS = {"crown": 0.45, "sword": 0.35}


class ObjectFinder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.head = shipped(object_head(), "objects")
        self.components = shipped(object_features.Components(), "object_features")

    def find(
        self, picture: Picture, patches: Tensor, figures: Figures, look: Look
    ) -> tuple[tuple[FoundObject, ...], dict[str, Array]]:
        """The objects, best first, and the features to store. patches: (1, rows, columns, _)"""
        objects = []
        for find in search(self.head, picture.pixels, patches, figures.boxes / picture.scale, look):
            category = CATEGORIES[find.category]
            box = np.clip(find.box * picture.scale, 0, (picture.width, picture.height) * 2)
            if find.score >= THRESHOLDS[category] and (box[2:] > box[:2]).all():
                angle = round((float(np.degrees(find.angle)) + 180) % 360 - 180, 1)
                x0, y0, x1, y1 = (round(float(edge), 1) for edge in box)
                borne_by = bearer(category, box, angle, figures)
                objects.append(FoundObject(category, (x0, y0, x1, y1), find.score, angle, borne_by))
        stored = object_features.packed(self.components(patches)[0].cpu().numpy())
        return tuple(objects), {object_features.NAME: stored}
