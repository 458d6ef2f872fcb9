# Replicas for Slack's and Discord's webhooks. Any of them answers any request.
# The Secret urlbot-http holds SLACK_BOT_TOKEN and SLACK_SIGNING_SECRET, DISCORD_PUBLIC_KEY, or all three.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: urlbot-http
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: urlbot, app.kubernetes.io/component: http}
  template:
    metadata:
      labels: {app.kubernetes.io/name: urlbot, app.kubernetes.io/component: http}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: urlbot, app.kubernetes.io/component: http}
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: urlbot
          image: urlbot
          args: [serve, --config, /etc/urlbot/urlbot.toml]
          envFrom:
            - secretRef: {name: urlbot-http}
          env:
            - {name: GOMEMLIMIT, value: 700MiB}
          ports:
            - {name: http, containerPort: 8080}
            - {name: admin, containerPort: 9090}
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 5
          lifecycle:
            # Keeps answering until the Service has stopped sending. Needs Kubernetes 1.30.
            preStop:
              sleep: {seconds: 5}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/urlbot, readOnly: true}
      volumes:
        - name: config
          configMap: {name: urlbot}
---
apiVersion: v1
kind: Service
metadata:
  name: urlbot
spec:
  selector: {app.kubernetes.io/name: urlbot, app.kubernetes.io/component: http}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: urlbot-http
spec:
  minAvailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: urlbot, app.kubernetes.io/component: http}
