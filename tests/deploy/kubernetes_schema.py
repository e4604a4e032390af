"""Reads a JSON list of objects, and prints each field that Kubernetes' API would not take.

The schemas are the models of Kubernetes' own Python client, which are generated from its OpenAPI
description. They give each field's name and type, and whether it is required.
"""

import json
import re
import sys

from kubernetes import client

PLAIN = {"str": str, "int": int, "bool": bool}
KINDS = {
    ("v1", "Service"),
    ("v1", "PersistentVolumeClaim"),
    ("apps/v1", "Deployment"),
    ("batch/v1", "CronJob"),
    ("batch/v1", "Job"),
    ("networking.k8s.io/v1", "Ingress"),
    ("policy/v1", "PodDisruptionBudget"),
}


def faults(value, kind, path):
    if kind == "object":
        if type(value) not in (int, str):
            yield f"{path}: not a number or text"
    elif kind in PLAIN:
        if type(value) is not PLAIN[kind]:
            yield f"{path}: not {kind}"
    elif found := re.fullmatch(r"list\[(.*)\]", kind):
        if not isinstance(value, list):
            yield f"{path}: not a list"
            return
        for index, item in enumerate(value):
            yield from faults(item, found[1], f"{path}[{index}]")
    elif not isinstance(value, dict):
        yield f"{path}: not a map"
    elif found := re.fullmatch(r"dict[(\[]str, (.*)[)\]]", kind):
        for key, item in value.items():
            yield from faults(item, found[1], f"{path}.{key}")
    else:
        yield from faults_of_model(value, getattr(client, kind), path)


def faults_of_model(value, model, path):
    names = {key: name for name, key in model.attribute_map.items()}
    for key, item in value.items():
        if key in names:
            yield from faults(item, model.openapi_types[names[key]], f"{path}.{key}")
        else:
            yield f"{path}.{key}: unknown"
    try:
        model(**{names[key]: item for key, item in value.items() if key in names})
    except ValueError as error:
        yield f"{path}: {error}"


def main():
    for item in json.load(sys.stdin):
        if (item["apiVersion"], item["kind"]) not in KINDS:
            print(f"{item['kind']}: not known in {item['apiVersion']}")
            continue
        for fault in faults(item, "V1" + item["kind"], item["kind"]):
            print(fault)


if __name__ == "__main__":
    main()
