"""Opens an OGC API layer in QGIS, without a window, and prints what QGIS makes of it as JSON.

It runs in QGIS's own Python. The arguments are the layer's source, and then the filters to try.
"""

import json
import sys

from qgis.core import NULL, QgsApplication, QgsFeatureRequest, QgsVectorLayer, QgsWkbTypes
from qgis.PyQt.QtCore import QVariant


def rows(layer, request):
    return [
        {name: None if value == NULL else value for name, value in feature.attributeMap().items()}
        | {"geometry": feature.geometry().asWkt()}
        for feature in layer.getFeatures(request)
    ]


def describe(source: str, filters: list[str]) -> dict[str, object]:
    def opened(subset=""):
        layer = QgsVectorLayer(source, "reports", "OAPIF")
        assert layer.isValid() and layer.setSubsetString(subset)
        return layer

    layer = opened()
    return {
        "geometry": QgsWkbTypes.displayString(layer.wkbType()),
        "types": {field.name(): QVariant.typeToName(field.type()) for field in layer.fields()},
        "count": layer.featureCount(),
        "rows": rows(layer, QgsFeatureRequest()),
        "first_ten": rows(opened(), QgsFeatureRequest().setLimit(10)),
        "subsets": {text: rows(opened(text), QgsFeatureRequest()) for text in filters},
        "selections": {text: rows(opened(), QgsFeatureRequest().setFilterExpression(text)) for text in filters},
    }


application = QgsApplication([], False)
application.initQgis()
print(json.dumps(describe(sys.argv[1], sys.argv[2:]), default=str))
application.exitQgis()
