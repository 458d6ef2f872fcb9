# kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - http.yaml
  - gateway.yaml # leave out unless Discord mentions and direct messages are wanted
images:
  - name: urlbot
    newName: registry.example.com/urlbot
    newTag: 1.0.0
# The name gets a hash of the content, so a change of settings rolls the pods.
configMapGenerator:
  - name: urlbot
    files: [urlbot.toml]
